"""What several screens share, and that knows the campaign."""
