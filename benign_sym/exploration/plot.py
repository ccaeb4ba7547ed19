"""The bounds and simulated ridge along the lam path."""

import io

import numpy as np
from matplotlib.figure import Figure

from benign_sym.exploration.problem import Problem
from benign_sym.exploration.theory import BOUNDS

TITLES = {
    "variance": "variance, for noise of variance 1",
    "bias": "bias",
    "margin": "margin",
    "error": "classification error",
}


class ShownFigure(Figure):
    """A notebook displays it even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def plot_path(path: dict[str, np.ndarray], problem: Problem) -> Figure:
    names = [name for name in TITLES if {f"{name}_mean", f"{name}_bound"} & path.keys()]
    rows, columns = (2, 2) if len(names) == 4 else (1, len(names))
    figure = ShownFigure(figsize=(1.5 + 4.5 * columns, 0.5 + 3.7 * rows), layout="constrained")
    figure.suptitle(f"n = {problem.n:,}, p = {problem.spectrum.p:,}")
    lams = path["lam"]
    # The axis is linear around 0, and logarithmic from about this power of ten on.
    linear = 10.0 ** np.floor(np.log10(max(-lams[0], 5 * lams[lams > 0][1])))
    for axes, name in zip(figure.subplots(rows, columns, squeeze=False).flat, names, strict=True):
        if (mean := path.get(f"{name}_mean")) is not None:
            band = 2 * path[f"{name}_standard_error"]
            axes.plot(lams, mean, label="simulated ridge ± 2 standard errors")
            axes.fill_between(
                lams, np.maximum(mean - band, mean - abs(mean) / 2), mean + band, alpha=0.25
            )
        if (bound := path.get(f"{name}_bound")) is not None and np.isfinite(bound).any():
            axes.plot(lams, bound, "--", label=f"{BOUNDS[name][1]}: a rate, c = 1")
        axes.axvline(problem.lam, color="gray", linestyle=":", label=f"λ = {problem.lam:g}")
        axes.set_xscale("asinh", linear_width=linear / 2)
        if name in ("variance", "bias") and any(
            np.any(x > 0) for x in (mean, bound) if x is not None
        ):
            axes.set_yscale("log", nonpositive="mask")
        axes.set(xlabel="λ", title=TITLES[name], xlim=(lams[0], lams[-1]))
        ticks = linear * 10.0 ** np.arange(np.log10(lams[-1] / linear) + 1e-9)
        axes.set_xticks([*-ticks[ticks <= -lams[0]], 0, *ticks])
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
    return figure
