op: STFT
category: Signal
since: 17
summary: Cuts a signal into overlapping frames, and gives the spectrum of each.

typeVariables:
  T1: floats
  T2: indexTypes

inputs:
  signal:
    description: Batches, samples, and 1 for real numbers or 2 for complex ones.
    types: T1
    ranks: 3
  frame_step: { types: T2, ranks: 0, constant: true }
  window: { types: T1, ranks: 1, optional: true }
  frame_length:
    description: Without it, the length of `window`, or else that of the signal.
    types: T2
    ranks: 0
    optional: true
    constant: true

attributes:
  onesided: { type: int64, default: 1 }

outputs:
  output: { types: T1, ranks: 4 }

steps: |
  let [batches, samples, parts] = signal.shape
  require parts in [1, 2] else "the last dimension of signal is neither 1 nor 2"
  require onesided in [0, 1] else "onesided is neither 0 nor 1"
  require onesided == 0 or parts == 1 else "a one-sided transform needs a real signal"
  let step = frame_step.value[0]
  require step > 0 else "frame_step is not positive"
  let length = if given(frame_length) then frame_length.value[0] else if given(window) then window.size else samples
  require shapeIfGiven(window, [length]) else "the length of window is not frame_length"
  require 0 < length <= samples else "a frame is empty, or longer than the signal"
  let frames = floorDiv(samples - length, step) + 1
  return tensor(T1, [batches, frames, if onesided == 1 then oneSidedLength(length) else length, 2])

examples:
  - call: STFT(float[2,100,1], int64[]=[10], window=float[20])
    gives: float[2,9,11,2]
  - call: STFT(float[2,100,2], int64[]=[10], window=float[20])
    gives: error
