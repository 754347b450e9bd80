"""The language inside `{{ }}` and a claim's check: a sandboxed Jinja over records."""
