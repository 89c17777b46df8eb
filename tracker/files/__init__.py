"""Design files, scripts and spreadsheets: reading, checking, writing."""
