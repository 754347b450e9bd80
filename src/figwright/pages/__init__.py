"""From Markdown and records to a static site, with every claim checked.

Text goes through `markdown`, `filling` and `site`, in that order. All three rest on `expressions`.
"""
