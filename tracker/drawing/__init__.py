"""The schematic, the charts and the printed pages. No widgets."""
