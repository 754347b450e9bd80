"""From Markdown, records and Jinja layouts to a static site, with every claim checked."""
