"""The word cloud."""

from io import BytesIO

from textcls.analysis.terms import Term


def word_cloud(terms: tuple[Term, ...], colour: str) -> bytes:
    """A PNG with a clear background. The font comes from a package, so no system font is needed."""
    from pylopdf_fonts_zh_cn import sans_path
    from wordcloud import WordCloud

    cloud = WordCloud(
        str(sans_path()),
        width=640,
        height=480,
        scale=2,
        mode="RGBA",
        background_color=None,
        color_func=lambda *_arguments, **_options: colour,
        prefer_horizontal=1,
        max_font_size=64,
        margin=16,
        random_state=0,
    )
    file = BytesIO()
    weights = {term.term[:30]: term.weight for term in terms}  # a longer one would not fit at any size
    cloud.generate_from_frequencies(weights).to_image().save(file, "PNG", compress_level=1)
    return file.getvalue()
