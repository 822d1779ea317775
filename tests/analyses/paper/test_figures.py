import matplotlib
import numpy as np
import pandas as pd
import pytest

from lexshift.analyses.paper.figures import figure1, figure2, figure3
from lexshift.report.style import render
from synthetic_measures import change_frame, decades, distortion_frame, noise_frame

RESEED = pd.DataFrame({"representation": ["svd"], "change_subsample": 0.4, "change_reseed": 0.0})
POOL = (1990, 1999)


def test_figure1_has_a_panel_per_representation_and_the_papers_r_where_there_is_one():
    figure = figure1.draw(noise_frame(representations=["svd", "glove"]), RESEED, POOL)
    assert [axes.get_title("left") for axes in figure.axes] == ["(a) PPMI + SVD", "(b) glove"]
    svd, glove = (axes.get_legend().get_texts()[0].get_text() for axes in figure.axes)
    assert "paper: −0.793" in svd
    assert "paper" not in glove
    assert "1990–1999" in figure.get_suptitle()


def test_the_line_passes_through_an_exact_power_law():
    rows = pd.DataFrame({"frequency": [1e-6, 1e-5, 1e-4, 1e-3], "distance": [0.4, 0.2, 0.1, 0]})
    line = figure2.draw(rows, POOL).axes[0].lines[-1]
    assert line.get_xydata() == pytest.approx(np.array([[1, 0.4], [100, 0.1]]))
    assert line.get_label() == "r = −1.000"


def test_a_dense_cloud_counts_every_word_in_a_small_vector_pdf():
    figure = figure2.draw(distortion_frame(20_000), POOL)
    assert figure.axes[0].collections[0].get_array().sum() == 20_000
    pdf = render(figure, "pdf")
    assert len(pdf) < 150_000
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert b"CreationDate" not in pdf


@pytest.mark.parametrize(
    ("pairs", "representations", "shown"), [(1, ["ppmi", "svd"], "svd"), (30, ["sgns"], "sgns")]
)
def test_figure3_plots_the_mean_of_each_pair(pairs, representations, shown):
    change = change_frame(20, pairs, representations)
    axes = figure3.draw(change, decades(pairs)).axes[0]
    rows = change[(change["representation"] == shown) & (change["condition"] == "genuine")]
    means = rows["distance"].to_numpy().reshape(pairs, 20).mean(axis=1)
    assert list(axes.containers[0].lines[0].get_ydata()) == pytest.approx(list(means))
    assert len(axes.get_xticks()) == pairs


@pytest.mark.parametrize("format", ["pdf", "png"])
def test_files_depend_on_neither_earlier_renders_nor_user_settings(format):
    first = figure2.draw(distortion_frame(), POOL)
    render(first, "png")
    with matplotlib.rc_context({"font.size": 20, "savefig.bbox": "tight"}):
        second = render(figure2.draw(distortion_frame(), POOL), format)
    assert render(first, format) == second


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("words", [0, 1])
def test_figures_render_with_almost_no_data(words):
    figures = [
        figure1.draw(noise_frame(5, ["svd"]).head(words), RESEED, POOL),
        figure3.draw(change_frame(5, 1, ["svd"]).head(words), decades(1)),
    ]
    assert all(render(figure, "pdf").startswith(b"%PDF") for figure in figures)
