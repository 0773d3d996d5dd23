"""The game that `solve` and `certify` are given: a matrix or a tree."""

import os
from typing import TypeAlias, cast

from exactgame.files import PathLike
from exactgame.formats.games import read_game
from exactgame.formats.payoffs.game import Layout, MatrixGame
from exactgame.formats.trees.openspiel import OpenSpielGame, is_openspiel_game, tree_of
from exactgame.formats.trees.tree import GameTree
from exactgame.matrix.input import MatrixLike, given_matrix

MatrixOrTreeLike: TypeAlias = "PathLike | MatrixLike | OpenSpielGame"


def given_game(game: MatrixOrTreeLike, layout: Layout) -> MatrixGame | GameTree:
    if isinstance(game, str | os.PathLike):
        return read_game(game, layout)
    if is_openspiel_game(game):
        layout.require_unstated("an OpenSpiel game is no table")
        return tree_of(game)
    return given_matrix(cast("MatrixLike", game), layout)
