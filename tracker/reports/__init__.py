"""A combat as text, Markdown, HTML, CSV, PDF, a recap or a script."""
