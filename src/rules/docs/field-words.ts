/** Words of tensor computation that an everyday dictionary lacks. Plurals are found from them. */
export const FIELD_WORDS: ReadonlySet<string> = new Set(
  `
  accumulator activation affine anisotropic antialiasing arccosine arcsine arctangent arity associativity autograd
  backend backpropagation batchwise bias bicubic bidirectionally bilinear bilinearly bitmask bitwise blockwise bool
  boolean broadcastable broadcasted callee callsite centroid channelwise codomain commutativity composable
  concatenation contiguously convolutional convolve convolved convolves convolving covariance datatype deallocate
  deallocation deconvolution denormal depthwise dequantization dequantize dequantized dequantizes dequantizing
  differentiable dilation dimensionality downsample downsampled downsamples downsampling dtype eigenvalue eigenvector
  elementwise embedding enum epsilon exponentiation feedforward gaussian hadamard hyperparameter idempotent
  indexable infinities initializer inlined inlining int integral interleaved interpolant invariance iff jacobian
  layerwise lexicographic lexicographically logit logits lookup memref minibatch modulo monotonically multidimensional
  natively nd nonlinear nonlinearity nonnegative nonzero normalizer orthogonal overfitting parameterized parametric
  piecewise pointwise postprocessing precompute precomputed preprocessing quantization quantize quantized quantizer
  quantizes quantizing rectifier regularization regularizer reinterpretation renormalize resample resampled resamples
  resampling rescale rescaled rescales rescaling resize resized resizes resizing rowwise runtime scalarize signedness
  signless sparsity strided subarray subgraph submatrices submatrix subnormal subrange subsample subsampling
  subsequence subtype summand superset timestep tuple typecheck uint unary unbatched underflow unidirectionally
  uninitialized unnormalized unpadded unranked unscaled unsqueeze upsample upsampled upsamples upsampling variadic
  vectorization vectorize vectorized
  `
    .trim()
    .split(/\s+/),
);
