/** Words of tensor computation that an everyday dictionary lacks. Plurals are found from them. */
export const FIELD_WORDS: ReadonlySet<string> = new Set(
  `
  accessor anisotropic antialiasing arccosine arcsine arctangent arity atrous autograd backend backprop
  backpropagation batchwise bicubic bilinear bilinearly bitcast bitmask bitshift bitwidth bitwise blockwise bool
  broadcastable broadcasted bufferization callee callsite canonicalization canonicalize centroid channelwise codomain
  composable conformant convolutional convolve convolved convolves convolving deallocate deallocation decomposable
  decomposition deconvolution deinterleave denormal denormalized depthwise dequantization dequantize dequantized
  dequantizes dequantizing dereference dimensionality downsample downsampled downsamples downsampling dtype
  elementwise endian endianness enum exponential feedforward gaussian grayscale hadamard hyperparameter iff
  implementer indexable initializer inlined inlining interpolant invariance invertible iterable iteratively jacobian
  layerwise lexicographically logit logits memref minibatch minibatches multimodal namespace natively noncontiguous
  nonfinite nonlinearity nonnegative nonoverlapping normalization normalizer nullary orthonormal overfitting
  parallelizable perceptron piecewise pointwise postprocessing pre precompute precomputed prepended prepending
  preprocessed preprocessing pseudorandom quantized quantizer quantizes quantizing regularizer reindex renormalize
  representable rescale rescaled rescales rescaling rowwise scalarize shader sharded sharding sigmoidal signedness
  significand signless spatiotemporal stateful strided subarray subdiagonal subexpression subgraph submatrices
  submatrix subrange subsample subsampling subsequence subtype summand superdiagonal superset timestep tokenizer
  trilinear typecheck uint unbatched unidirectionally unnormalized unpadded unranked unscaled unsqueeze untyped upcast
  upsample upsampled upsamples upsampling upscaled variadic vectorization vectorize vectorized voxel
  `
    .trim()
    .split(/\s+/),
);
