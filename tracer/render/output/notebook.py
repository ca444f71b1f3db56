"""A document as the output of a notebook's cell."""

from markupsafe import Markup

from tracer.render.output.document import Document

# A frame keeps the two style sheets apart. It can't measure its content without a script, so the reader may resize it.
_FRAME = Markup(
    '<div style="height: {height}px; resize: vertical; overflow: hidden; border: 1px solid #bbb">'
    '<iframe title="{title}" sandbox="allow-scripts" style="width: 100%; height: 100%; border: 0" srcdoc="{page}">'
    "</iframe></div>"
)


def framed(document: Document, title: str, height: int = 640) -> str:
    return str(_FRAME.format(title=title, height=height, page=document.html()))
