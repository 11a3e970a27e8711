// The files in this folder are written in what CUDA and OpenCL C have in common. A back end's dialect defines the rest:
//
//   GPUKIT_DEVICE, OUT_OF_LINE, KERNEL, KERNEL_OF(threads)       kinds of function
//   FULL_KERNEL_OF(threads)                                      the same, leaving registers for a full multiprocessor
//   IN_GLOBAL, IN_LOCAL, IN_CONSTANT, RESTRICT                   what a pointer points to
//   COEFFICIENTS                                                 an array that is quicker to load than to spell out
//   BLOCK_LOCAL                                                  a variable that a block shares
//   BLOCK_MEMORY(Type, name)                                     a pointer to one that may take all of its memory
//   FAST_WORDS_PARAMETER, FAST_WORDS                             how a kernel gets `Words::fast`
//   thread_index, block_index, thread_column, thread_row         which thread this is, in its block and in the launch
//   sync_block, atomic_add, atomic_inc                           working together
//   add_to_total, carry_into, and if it KEEPS_NEAREST raise_to   the same, on 64 bits
//   TAKES_PTX                                                    whether NVIDIA's assembly may be used
//   Texels, load_texel                                           a program's textures
//   load_word, store_once                                        memory that is only read, and not soon read again
//   rotate_left, count_bits, to_integer, is_negative, quick_...  single instructions
//   as_long, as_double                                           the same bits
//
// Printed before it: IS_DOUBLE, SLABS, and of the record whether it is WIDE with a colour, or KEEPS_NEAREST.

#if IS_DOUBLE
typedef double Real;
#else
typedef float Real;
#endif

typedef union Word {
  Real real;
  int integer;
} Word;

/// A program's constants and tables. The first are also in constant memory, and some are in the block's.
typedef struct Words {
  IN_CONSTANT const Word* fast;
  IN_LOCAL const Word* staged;
  IN_GLOBAL const Word* all;
  Texels texels;
} Words;

GPUKIT_DEVICE int fetch_texel(const Words words, unsigned index) { return (int)load_texel(words.texels, index); }

/// OpenCL's kernels cannot take pointers within a structure. WORDS initialises one from these.
#define WORDS_PARAMETERS FAST_WORDS_PARAMETER, IN_GLOBAL const Word *RESTRICT all_words, Texels texels
#define WORDS(staged) FAST_WORDS, staged, all_words, texels
