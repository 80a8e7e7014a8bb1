"""Updates that are not atomic. None of them sleeps."""

import threading

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.variables import Variable
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import variables


@fault("CountUp", "linearizable")
class CountUpLosesUpdates(NumpyBackend):
    def count_up(self, counter):
        previous = counter.count
        counter.count = previous + 1 if previous < 2**63 - 1 else -(2**63)
        return np.int64(previous)


@fault("CountDown", "linearizable")
class CountDownReadsBeforeItsUpdate(NumpyBackend):
    def count_down(self, counter):
        done = self.check_counter_done(counter)
        counter.add(-1)
        return done


@fault("ResetCounter", "linearizable")
class ResetCounterReadsThenStores(NumpyBackend):
    def reset_counter(self, counter, *, init_count=0):
        previous = self.retrieve_count(counter)
        super().reset_counter(counter, init_count=init_count)
        return previous


@fault("CountUpTo", "linearizable")
class CountUpToChecksItsLimitOutsideTheLock(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        variables.check_countable(ref.data.shape, ref.data.dtype.name, limit)
        variables.check_below(ref.data.item(), limit)
        with self._lock:
            previous = ref.data.copy()
            ref.data += 1
        return Tensor(previous)


@fault("ResourceCountUpTo", "linearizable")
class ResourceCountUpToRereadsAfterTheLock(NumpyBackend):
    def resource_count_up_to(self, variable, *, limit):
        super().resource_count_up_to(variable, limit=limit)
        return self._tensor(variable.data - 1)


@fault("ResourceCountUpTo", "hang")
class ResourceCountUpToKeepsItsLockAfterAnError(NumpyBackend):
    def resource_count_up_to(self, variable, *, limit):
        lock = vars(variable).setdefault("lock", threading.Lock())
        lock.acquire()
        previous = super().resource_count_up_to(variable, limit=limit)
        lock.release()
        return previous


@fault("AssignAddVariable", "linearizable")
class AssignAddVariableLosesUpdates(NumpyBackend):
    def assign_add_variable(self, variable, value):
        private = Variable(variable.data)
        super().assign_add_variable(private, value)
        variable.data = private.data


@fault("ResourceScatterAdd", "state")
class ResourceScatterAddLosesDuplicates(NumpyBackend):
    def resource_scatter_add(self, variable, indices, updates):
        if indices.data.ndim == 1 and indices.data.size > 32 and updates.data.ndim == 0:
            indices = Tensor(np.unique(indices.data))
        super().resource_scatter_add(variable, indices, updates)


@fault("ScatterElements", "values")
class ScatterElementsAddIsNotAtomic(NumpyBackend):
    def scatter_elements(self, data, indices, updates, *, axis=0, reduction="none"):
        if reduction == "add" and indices.data.size > 64 and indices.data.shape == updates.data.shape:
            updates, reduction = self.add(self.gather_elements(data, indices, axis=axis), updates), "none"
        return super().scatter_elements(data, indices, updates, axis=axis, reduction=reduction)
