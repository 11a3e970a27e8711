#pragma once

// The modes of flam3-genome, each named after the variable that holds its file.

#include "genomes.hpp"
#include "listing.hpp"

namespace flambeau::cli::flam3 {

void list_sequence(const Genomes& file, Listing& listing);
void list_rotate(const Genomes& file, Listing& listing);
void list_inter(const Genomes& file, Listing& listing);
void list_animate(const Genomes& file, Listing& listing);

/// `repeat` flames that are cloned, mutated, crossed or random.
void list_offspring(Listing& listing);

}  // namespace flambeau::cli::flam3
