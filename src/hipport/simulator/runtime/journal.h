// What the programs under `hipport simulate` did, for its closing summary. journal.py reads it.
#pragma once

#include <string>

#include "module.h"

namespace sim {

void write_to_journal(const char* kind, std::string text);
void note_launch(const Symbol& kernel);

}  // namespace sim
