"""Labels a pandas table. As a plain function of one table, it also serves each partition of a Dask table."""

import pandas as pd

from textcls.corpus.corpus import unused_name
from textcls.prediction.classifier import EACH_CONFIDENCE, Classifier
from textcls.prediction.review_threshold import DEFAULT_PRECISION
from textcls.reading.refusals import no_such_column

_TYPES = {
    "predicted_label": "string",
    "confidence": "float64",
    "needs_review": "bool",
    EACH_CONFIDENCE: "string",
}


def label_frame(
    frame: pd.DataFrame, model: Classifier, text: str, precision: float = DEFAULT_PRECISION
) -> pd.DataFrame:
    """The table with the columns that `textcls predict` adds."""
    taken = [str(name) for name in frame.columns]
    if text not in frame:
        raise no_such_column("DataFrame", text, "text", taken)
    added = model.classify(frame[text], precision).columns
    return frame.assign(
        **{unused_name(name, taken): pd.array(cells, _TYPES[name]) for name, cells in added.items()}
    )
