"""The ladder, metrics and weights of Reflection's difficulty model."""

from studio.core.rating import Model

MODEL = Model(version=1, rungs={}, metrics={}, weights={}, reasons={}, baseline=())
