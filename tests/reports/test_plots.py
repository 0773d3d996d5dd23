import sys
from xml.etree import ElementTree

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

from exactgame import Game
from exactgame.commands.plot import plot, plot_data
from exactgame.reports.figures.value_map import draw_values


@pytest.mark.parametrize(
    ("of", "most", "text"),
    [
        ("value", 0, "chance to win"),
        ("value", 1000, "y = 1000"),
        ("bluff", 0, "until both hands hold a card"),
        ("bluff", 1, "bluffs"),
        ("call", 30, "believes"),
        ("error", 0, "float64"),
        ("error", 30, "3.4e-16"),  # as `verify` finds it, in exact arithmetic
    ],
)
def test_each_picture_says_what_it_shows(cli, tmp_path, words, of, most, text):
    path = tmp_path / "picture.svg"
    assert cli("plot", "--of", of, "--max", most, "-o", path) == (0, "", "")
    assert text in " ".join(words(path))


def test_the_suffix_picks_the_format(tmp_path):
    plot(tmp_path / "picture.PNG", max=2)
    assert (tmp_path / "picture.PNG").read_bytes().startswith(b"\x89PNG\r\n")


def test_the_first_coordinate_runs_across_and_the_second_up(game_file):
    figure = Figure()
    draw_values(figure, plot_data(max=1, game=game_file("a, b", "10 * a + b")))
    axes = figure.axes[0]
    (image,) = axes.images
    assert (axes.get_xlabel(), axes.get_ylabel(), image.origin) == ("a", "b", "lower")
    assert image.get_array().tolist() == [[0, 10], [1, 11]]


@pytest.mark.parametrize(
    ("coordinates", "value", "text"),
    [
        ("stones", "stones % 3", "stones"),
        ("a, b", "7", "At a fixed b"),
        ("a, b, c", "a - b * c", "c = 6"),
        ("a, b", "10**400", "Left blank, as too large or too loosely bounded: 49"),
    ],
)
def test_a_users_game(cli, tmp_path, game_file, words, coordinates, value, text):
    path = tmp_path / "picture.svg"
    assert cli("plot", "--game", game_file(coordinates, value), "--max", 6, "-o", path).status == 0
    assert text in words(path)


def test_a_games_name_stays_text_whatever_the_users_settings(tmp_path, game_file, words):
    with rc_context({"text.usetex": True}):
        plot(tmp_path / "picture.svg", max=1, game=game_file("n", "n", name="$x^^&$.py"))
    assert any("$x^^&$" in text for text in words(tmp_path / "picture.svg"))


def test_the_same_data_gives_the_same_bytes(tmp_path):
    for name in ("first.svg", "second.svg"):
        plot(tmp_path / name, max=2)
    assert (tmp_path / "first.svg").read_bytes() == (tmp_path / "second.svg").read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("picture.jpg", ".png or .svg"), ("picture", ".png or .svg"), ("no/a.png", "does not exist")],
)
def test_a_bad_output_is_refused_before_the_game_is_opened(cli, tmp_path, name, cause):
    outcome = cli("plot", "--game", tmp_path / "absent.py", "-o", tmp_path / name)
    assert outcome.status == 2
    assert cause in outcome.err
    assert list(tmp_path.iterdir()) == []


def test_without_matplotlib_the_message_says_what_to_install(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    outcome = cli("plot", "-o", tmp_path / "picture.png")
    assert outcome.status == 2
    assert "pip install matplotlib" in outcome.err


def test_an_interrupted_save_leaves_the_old_picture(tmp_path, monkeypatch):
    def half_written(self, stream, **options):
        stream.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(Figure, "savefig", half_written)
    path = tmp_path / "picture.png"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        plot(path, max=1)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_a_pdf_is_the_same_each_time_and_has_no_type_3_font(tmp_path):
    for name in ("first.pdf", "second.pdf"):
        plot(tmp_path / name, max=2)
    data = (tmp_path / "first.pdf").read_bytes()
    assert data.startswith(b"%PDF")
    assert data == (tmp_path / "second.pdf").read_bytes()
    assert b"/Type3" not in data


def test_without_a_file_the_figure_is_returned_and_its_axes_say_what_they_count():
    figure = plot(max=(20, 12))
    axes = figure.axes[0]
    assert axes.get_xlabel() == "x, the mover's cards"
    assert axes.get_ylabel() == "y, the opponent's cards"
    assert axes.images[0].get_array().shape == (13, 21)
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("of", ["value", "bluff", "error"])
@pytest.mark.parametrize("bounds", [(0, 5), (5, 0), (40, 12)])
def test_any_rectangle_can_be_drawn(of, bounds):
    assert plot(max=bounds, of=of).get_suptitle()


@pytest.mark.parametrize(
    ("stage", "options", "texts"),
    [
        (lambda f: 1, {}, ["state", "()"]),
        (lambda f, s: len(s), {"states": ["$x$", "<b>"]}, ["$x$", "<b>"]),
        (lambda f, n, s: n, {"states": [(-1, "a"), (2, None)]}, ["s = a", "None"]),
        (lambda f, a, b, s: a, {"states": [(0, 0, "x"), (1, 1, (1,))]}, ["s = x", "s = (1,)"]),
        (lambda f, n: [[1, 0], [0, n]], {"max": 3, "of": "row"}, ["move = up", "chance"]),
        (lambda f, a, b: [[a] * 5] * 2, {"max": 1, "of": "column"}, ["move = 1", "move = 5"]),
    ],
)
def test_any_states_and_strategies_are_drawn_with_their_names(tmp_path, stage, options, texts):
    game = Game(stage, rows=["up", "down"])
    plot(tmp_path / "drawn.svg", game=game, **options)
    assert set(texts) <= set(ElementTree.parse(tmp_path / "drawn.svg").getroot().itertext())
