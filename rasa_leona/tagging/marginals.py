"""The probability of every span under the CRF."""

import numpy as np

from rasa_leona.tensors import BEGIN, INSIDE, OUTSIDE


def span_probabilities(emissions: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """[slots, first word, last word]: the marginal probability that exactly this span is tagged.

    It is the mass of the paths that have B at the first word, I up to the last, and no I after
    it. `emissions` is [slots, W, 3] and `moves` is `IobCrf.moves`.
    """
    emissions = emissions.astype(np.float64)
    transitions, start, end = moves[:3], moves[3], moves[4]
    length = emissions.shape[1]
    forward, backward = np.empty_like(emissions), np.empty_like(emissions)
    forward[:, 0], backward[:, -1] = start + emissions[:, 0], end
    for step in range(1, length):
        arriving = forward[:, step - 1, :, None] + transitions
        forward[:, step] = np.logaddexp.reduce(arriving, 1) + emissions[:, step]
        leaving = transitions + (emissions[:, -step] + backward[:, -step])[:, None]
        backward[:, -step - 1] = np.logaddexp.reduce(leaving, 2)
    total = np.logaddexp.reduce(forward[:, -1] + end, 1)

    # [slots, W, 3]: the mass of all that follows a word with this tag, if I does not come next.
    closing = backward.copy()
    after = transitions + (emissions + backward)[:, 1:, None]
    closing[:, :-1] = np.logaddexp(after[..., OUTSIDE], after[..., BEGIN])

    opening = forward[..., BEGIN] - total[:, None]
    run = np.cumsum(emissions[..., INSIDE] + transitions[INSIDE, INSIDE], 1)
    first_step = transitions[BEGIN, INSIDE] - transitions[INSIDE, INSIDE]
    scores = (opening - run + first_step)[:, :, None] + (run + closing[..., INSIDE])[:, None, :]
    words = np.arange(length)
    scores[:, words, words] = opening + closing[..., BEGIN]
    return np.triu(np.exp(np.minimum(scores, 0)))
