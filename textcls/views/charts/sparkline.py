"""A score along a slider, as HTML that lines up with it. Plotly would take longer than the whole rerun."""

from base64 import b64encode
from collections.abc import Mapping, Sequence


def sparkline(
    curve: Mapping[float, float], stops: Sequence[float], chosen: float, best: float, colour: str
) -> str:
    """`stops` are the slider's values. A dot marks the chosen one, and a star the best."""
    low, high = min(curve.values()), max(curve.values())
    places = {
        value: (100 * stops.index(value) / (len(stops) - 1), 100 * (high - score) / max(high - low, 1e-9))
        for value, score in curve.items()
        if value in stops
    }
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places.values())
    line = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -4 100 108" preserveAspectRatio="none">'
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2" '
        'vector-effect="non-scaling-stroke"/></svg>'
    )
    marks = "".join(
        f'<b style="left: {places[value][0]:.1f}%; top: {(places[value][1] + 4) / 1.08:.1f}%">{mark}</b>'
        for value, mark in ((chosen, "●"), (best, "☆"))
        if value in places
    )
    source = f"data:image/svg+xml;base64,{b64encode(line.encode()).decode()}"
    return f'<div class="tc-spark" style="color: {colour}"><img alt="" src="{source}">{marks}</div>'
