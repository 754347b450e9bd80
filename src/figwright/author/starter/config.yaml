title: Measured essays
summary: Every number here was measured, and every claim is checked when the site is built.
# author: Your name
# url: https://example.org/essays/    # for a feed, a sitemap and link previews
