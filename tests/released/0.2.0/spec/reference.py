"""The reference is called only with valid arguments, so it checks nothing."""

import numpy as np


def bias_relu(x, bias):
    return np.maximum(x + bias, 0)
