import gzip

MOST_BYTES = 300_000
SHARED = ("style.css", "palette.css", "script.js", "search.js", "icon.svg")


def essays(site):
    found = [path for path in sorted(site.glob("*.html")) if path.stem not in ("index", "gallery")]
    assert found
    return found


def compressed(path):
    return len(gzip.compress(path.read_bytes(), 6))


def test_no_essay_is_over_300_kb_compressed(our_site):
    shared = sum(compressed(our_site / name) for name in SHARED)
    sizes = {path.name: shared + compressed(path) for path in essays(our_site)}
    assert max(sizes.values()) <= MOST_BYTES, sizes


def test_no_page_scrolls_sideways_on_a_telephone(our_site, tab):
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto((our_site / "index.html").as_uri())
    # One page takes each body in turn, so that the fonts are decoded once.
    measure = """async html => {
      await Promise.all([...document.fonts].map(font => font.load()));
      document.body.replaceWith(new DOMParser().parseFromString(html, "text/html").body);
      return document.documentElement.scrollWidth;
    }"""
    widths = {path.name: tab.evaluate(measure, path.read_text()) for path in our_site.glob("*.html")}
    assert set(widths.values()) == {360}, widths
