"""Logistic regression over named features, stored without pickle."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

Features = Mapping[str, float]


@dataclass(frozen=True)
class Linear:
    """softmax(features . weights + bias). The last row of `weights` is the bias."""

    labels: list[str]
    rows: dict[str, int]
    weights: np.ndarray

    @classmethod
    def fit(cls, features: Sequence[Features], labels: Sequence[str], strength: float) -> "Linear":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        if len(set(labels)) < 2:
            return cls(sorted(set(labels)) or [""], {}, np.zeros((1, 1), np.float32))
        vectorizer = DictVectorizer()
        fitted = LogisticRegression(C=strength, solver="newton-cg", tol=1e-2).fit(
            vectorizer.fit_transform(features), labels
        )
        weights = np.vstack([fitted.coef_.T, fitted.intercept_])
        if len(fitted.classes_) == 2:
            weights = np.hstack([np.zeros_like(weights), weights])
        return cls(fitted.classes_.tolist(), vectorizer.vocabulary_, np.ascontiguousarray(weights, np.float32))

    def __call__(self, features: Features) -> dict[str, float]:
        known = [name for name in features if name in self.rows]
        values = np.array([features[name] for name in known] + [1.0])
        scores = np.einsum("f,fl->l", values, self.weights[[self.rows[name] for name in known] + [-1]])
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    def write(self, stem: Path) -> None:
        stem.with_suffix(".json").write_text(json.dumps({"labels": self.labels, "rows": self.rows}))
        save_file({"weights": self.weights}, stem.with_suffix(".safetensors"))

    @classmethod
    def read(cls, stem: Path) -> "Linear":
        names = json.loads(stem.with_suffix(".json").read_bytes())
        return cls(names["labels"], names["rows"], load_file(stem.with_suffix(".safetensors"))["weights"])
