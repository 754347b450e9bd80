"""From an author's Markdown to a script: HTML with gaps. No record is read here."""
