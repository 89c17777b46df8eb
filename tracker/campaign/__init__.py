"""What a GM does to a campaign. The only code that writes to it."""
