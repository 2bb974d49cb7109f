"""What both components share: their options, and the way to the domain."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage

from rasa_leona import __version__
from rasa_leona.bot.domain import BotDomain, default_domain_path, read_domain, yaml_files
from rasa_leona.components.options import as_rasa_error, check_options
from rasa_leona.errors import LeonaError

logger = logging.getLogger(__name__)

DOMAIN_NODE = "domain_provider"

Self = TypeVar("Self", bound="DomainComponent")


def _domain_path(config: dict[str, Any]) -> Path | None:
    return Path(config["domain_path"]) if config.get("domain_path") else default_domain_path()


class DomainComponent(GraphComponent):
    """An NLU component that needs the domain, which Rasa gives to none in NLU-only training."""

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        self._config = {**self.get_default_config(), **config}
        with as_rasa_error(self):
            check_options(self._config, self.get_default_config())
        self._storage = storage
        self._resource = resource
        self._schema = context.graph_schema

    @classmethod
    def create(
        cls: type[Self],
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Self:
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls: type[Self],
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> Self:
        component = cls(config, model_storage, resource, execution_context)
        if not execution_context.is_finetuning:  # training always starts afresh
            with as_rasa_error(component), model_storage.read_from(resource) as folder:
                component._restore(folder)
        return component

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Covers this package and the domain's files. What is wrong with them is for `train` to say."""
        digest = hashlib.sha256(__version__.encode())
        with suppress(OSError, TypeError):
            path = _domain_path(config)
            if path is None:  # `--domain` named one that cannot be seen from here, so it may have changed
                return uuid4().hex
            for file in yaml_files(path):
                digest.update(file.read_bytes())
        return digest.hexdigest()

    def _restore(self, folder: Path) -> None:
        raise NotImplementedError

    def _training_domain(self) -> BotDomain:
        path = _domain_path(self._config)
        if path and path.exists():
            logger.info(f"{type(self).__name__} reads the domain from {path}.")
            domain = self._current_domain(in_file := read_domain(path))
            if domain.described != in_file.described:
                logger.warning(f"Rasa was given another domain than {path}. Set `domain_path` to that one.")
            return domain
        if path or DOMAIN_NODE not in self._schema.nodes:
            raise LeonaError(
                f"There is no domain at {path or 'domain.yml or domain/'}. "
                "Set the option `domain_path` to the bot's domain file or directory."
            )
        logger.info(f"{type(self).__name__} reads the domain that Rasa was given.")
        return self._current_domain(BotDomain())

    def _current_domain(self, stored: BotDomain) -> BotDomain:
        """The domain that Rasa itself trains on, which `--domain` may have chosen, if there is one."""
        if DOMAIN_NODE not in self._schema.nodes:
            return stored
        try:
            with self._storage.read_from(Resource(DOMAIN_NODE)) as folder:
                path = folder / "domain.yml"
        except ValueError:  # under `--force`, Rasa may not have stored it yet
            return stored
        return stored.replaced_by(path)
