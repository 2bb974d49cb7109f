"""The one training loop: for pre-training, for adapting to a bot and for the benchmarks."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, send_to_device
from torch import Tensor
from tqdm import tqdm

from rasa_leona.network.leona import Batch, Leona
from rasa_leona.network.sequences import mask_of
from rasa_leona.tagging.pieces import Vocabulary
from rasa_leona.training.batches import POOL, Pools
from rasa_leona.training.checkpoint import Checkpoint
from rasa_leona.training.examples import Sampler

WARM_UP = 0.06
TEMPERATURE = 2.0
TEACHER_WEIGHT = 2.0


class Trainee(NamedTuple):
    network: Leona
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Schedule:
    """Learning rates rise and then fall linearly. `batch_size` counts the utterances of one process."""

    steps: int
    batch_size: int = 32
    learning_rate: float = 1e-3
    transformer_learning_rate: float = 1e-4
    seed: int = 0
    workers: int = 0
    check_every: int = 500
    patience: int | None = None  # checks without a better validation score before training stops


def _optimizer(network: Leona, schedule: Schedule) -> torch.optim.Optimizer:
    learning = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    groups = [
        {"params": [w for name, w in learning.items() if (".stack." in name) == pretrained], "lr": rate}
        for pretrained, rate in [(True, schedule.transformer_learning_rate), (False, schedule.learning_rate)]
    ]
    return torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)


def _distillation_loss(emissions: Tensor, teachers: Sequence[Trainee], batches: Sequence[Batch]) -> Tensor:
    """KL divergence of each word's tags from the mean of the teachers'."""
    with torch.no_grad():
        opinions = [teacher.network.emissions(batch) for teacher, batch in zip(teachers, batches, strict=True)]
        target = (torch.stack(opinions).float().mean(0) / TEMPERATURE).softmax(-1)
    guess = (emissions.float() / TEMPERATURE).log_softmax(-1)
    divergence = torch.nn.functional.kl_div(guess, target, reduction="none").sum(-1)
    words = mask_of(batches[0].messages.word_count[batches[0].message_rows], emissions)
    return TEMPERATURE**2 * (divergence * words).sum(1).mean()


def train(
    student: Trainee,
    sampler: Sampler,
    schedule: Schedule,
    *,
    teachers: Sequence[Trainee] = (),
    checkpoint: Path | None = None,
    validate: Callable[[], float] | None = None,
) -> None:
    """Trains the weights that require gradients, in place."""
    accelerator = Accelerator(
        cpu=not torch.cuda.is_available(),
        mixed_precision="bf16" if torch.cuda.is_available() and torch.cuda.is_bf16_supported() else None,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    network = student.network.to(accelerator.device)
    parallel = accelerator.prepare_model(network) if accelerator.num_processes > 1 else network
    optimizer = _optimizer(network, schedule)
    rates = [group["lr"] for group in optimizer.param_groups]
    for teacher in teachers:
        teacher.network.to(accelerator.device).eval()
    saved = Checkpoint(checkpoint, network, optimizer)
    start = saved.restore()

    seed = f"{schedule.seed}/{accelerator.process_index}"
    pools = Pools(sampler, [trainee.vocabulary for trainee in (student, *teachers)], schedule.batch_size, seed)
    indexes = range(start // POOL, math.ceil(schedule.steps / POOL))
    loader = torch.utils.data.DataLoader(pools, None, sampler=indexes, num_workers=schedule.workers)
    steps = islice(chain.from_iterable(loader), start % POOL, start % POOL + max(schedule.steps - start, 0))
    progress = tqdm(
        steps, "Leona", schedule.steps, initial=start, mininterval=1, disable=not accelerator.is_main_process
    )
    best_score, best_step, best_weights = -math.inf, start, None
    for step, batches in enumerate(progress, start + 1):
        torch.manual_seed(hash((schedule.seed, accelerator.process_index, step)))
        share = min(step / (WARM_UP * schedule.steps), (schedule.steps - step + 1) / schedule.steps)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        batch, *teachers_batches = send_to_device(batches, accelerator.device)
        network.train()
        with accelerator.autocast():
            loss, emissions = parallel(batch)
            if teachers:
                loss = loss + TEACHER_WEIGHT * _distillation_loss(emissions, teachers, teachers_batches)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        progress.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
        if step % schedule.check_every and step < schedule.steps:
            continue
        if accelerator.is_main_process:
            saved.save()
        if validate and schedule.patience:
            if (score := validate()) > best_score:
                best_score, best_step, best_weights = score, step, copy.deepcopy(network.state_dict())
            elif step - best_step >= schedule.patience * schedule.check_every:
                break
    if best_weights:
        network.load_state_dict(best_weights)
    network.eval()
