title: Things that shrink & fade
summary: A site for tests.
author: A test
url: https://example.org/notes
series:
  Decay: What is left after a while.
  Growth: What is not.
