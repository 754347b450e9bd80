title: A diagnosis
summary: Whether the CP factors of one tensor can be trusted. Edit any file of this project, then run `figwright build`.
