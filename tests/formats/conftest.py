import io

import numpy as np
import pytest

from exactgame.formats.results import ResultsSpec, read_results


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Save text, bytes or an array under a name that tells nothing, and return the path."""
    path = tmp_path_factory.mktemp("reading") / "file"

    def save(content):
        if isinstance(content, np.ndarray):
            stream = io.BytesIO()
            np.save(stream, content)
            content = stream.getvalue()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def claimed(saved):
    """Read results, and return {state: the exact value, or None}."""

    def read(content, coordinates=("x", "y")):
        claims = read_results(saved(content), ResultsSpec(coordinates, has_complement=True))
        states = [tuple(state) for state in claims.states.tolist()]
        assert len(set(states)) == len(states) > 0
        return {state: claims.value.exact(row) for row, state in enumerate(states)}

    return read
