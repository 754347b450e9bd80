"""From the files of a project to declarations that know where they were written."""
