mod kernels;
mod sequences;
mod sums;
