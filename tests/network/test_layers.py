import itertools
import math

import pytest
import torch

from rasa_leona.network.bilstm import BiLSTM
from rasa_leona.network.crf import IobCrf
from rasa_leona.network.highway import Highway
from rasa_leona.network.similarity import Similarity
from rasa_leona.tagging.marginals import span_probabilities
from rasa_leona.tensors import BEGIN, INSIDE, OUTSIDE


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_highway_mixes_by_its_gate():
    highway = Highway(2, layers=1)
    highway.load_state_dict(
        {
            "transforms.0.weight": 2 * torch.eye(2),
            "transforms.0.bias": torch.zeros(2),
            "gates.0.weight": torch.zeros(2, 2),
            "gates.0.bias": torch.full((2,), math.log(3)),  # a gate of 3/4
        }
    )
    assert highway(torch.tensor([4.0, -4.0])).tolist() == pytest.approx([7.0, -1.0])


def test_bilstm_equals_torchs_on_each_unpadded_sequence():
    ours, oracle = BiLSTM(3, 4, layers=2, dropout=0), torch.nn.LSTM(3, 4, 2, bidirectional=True)
    for suffix, lstms in [("", ours.forwards), ("_reverse", ours.backwards)]:
        for layer, lstm in enumerate(lstms):
            for name, weights in lstm.named_parameters():
                getattr(oracle, name.replace("l0", f"l{layer}{suffix}")).data.copy_(weights)
    vectors, counts = torch.randn(3, 5, 3), torch.tensor([5, 1, 3])
    for output, sequence, count in zip(ours(vectors, counts), vectors, counts, strict=True):
        torch.testing.assert_close(output[:count], oracle(sequence[:count])[0])


def test_similarity_follows_the_formula_and_ignores_padding():
    layer, message, slot = Similarity(4), torch.randn(1, 5, 4), torch.randn(1, 4, 4)
    h, u = message[0, :3], slot[0, :2]
    scores = torch.tensor([[layer.weights.flatten() @ torch.cat([j, k, j * k]) for k in u] for j in h])
    expected = torch.cat([scores.softmax(1) @ u, (scores.amax(1).softmax(0) @ h).expand(3, 4)], 1)
    torch.testing.assert_close(layer(message, torch.tensor([3]), slot, torch.tensor([2]))[0, :3], expected)


def path_probabilities(crf, emissions):
    """Every legal path, by brute force."""
    moves, weights = crf.moves().detach(), {}
    for path in itertools.product(range(3), repeat=len(emissions)):
        if (OUTSIDE, INSIDE) not in itertools.pairwise((OUTSIDE, *path)):
            score = moves[3, path[0]] + moves[4, path[-1]] + sum(moves[step] for step in itertools.pairwise(path))
            weights[path] = math.exp(score + sum(emissions[step] for step in enumerate(path)))
    return {path: weight / sum(weights.values()) for path, weight in weights.items()}


def test_crf_loss_is_the_negative_log_probability_among_legal_paths():
    crf, emissions, path = IobCrf(), torch.randn(1, 5, 3), (BEGIN, INSIDE, OUTSIDE)
    loss = crf.loss(emissions, torch.tensor([[*path, 0, 0]]), torch.tensor([3]))
    assert loss.item() == pytest.approx(-math.log(path_probabilities(crf, emissions[0, :3])[path]), rel=1e-4)


def test_forbidden_moves_get_no_gradient():
    crf = IobCrf()
    crf.loss(torch.randn(1, 3, 3), torch.tensor([[OUTSIDE, BEGIN, INSIDE]]), torch.tensor([3])).backward()
    assert crf.transitions.grad[OUTSIDE, INSIDE] == crf.start_transitions.grad[INSIDE] == 0
    assert crf.transitions.grad[BEGIN, INSIDE] != 0


@pytest.mark.parametrize("length", [1, 2, 5])
def test_span_probabilities_are_the_crfs_marginals(length):
    crf, emissions = IobCrf(), 2 * torch.randn(2, length, 3)
    crf.transitions.data += torch.randn(3, 3)
    computed = span_probabilities(emissions.numpy(), crf.moves().detach().numpy())
    for slot, first, last in itertools.product(range(2), range(length), range(length)):
        expected = sum(
            probability
            for path, probability in path_probabilities(crf, emissions[slot]).items()
            if path[first : last + 1] == (BEGIN, *[INSIDE] * (last - first)) and path[last + 1 : last + 2] != (INSIDE,)
        )
        assert computed[slot, first, last] == pytest.approx(expected, abs=1e-5)
