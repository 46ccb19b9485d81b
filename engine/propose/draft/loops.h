// Calls that must be repeated to do their work.
#pragma once

#include "engine/propose/calls/entries.h"
#include "engine/propose/draft/draft.h"

namespace assay {

// Each returns why it cannot.

// Until it fails or marks the end. What one turn makes is released in that turn.
std::optional<Message> repeat(Draft& draft, const Callable& callable, CallStyle style);

// Whether it may be a function that is handed the input bit by bit.
bool takesChunks(const Catalogue& catalogue, const Callable& callable);
std::optional<Message> feedInChunks(Draft& draft, const Callable& callable, CallStyle style);

// Calls it for as long as it fills its output.
std::optional<Message> pump(Draft& draft, const Callable& callable, const StreamCursors& cursors,
                            const CallStyle& style);

// Pumps it, repeats it or calls it once, as its shape asks.
std::optional<Message> drive(Draft& draft, const Callable& callable, const CallStyle& style);

// Leaves the loop that is being drafted, after the steps `before`.
void stopWhen(Draft& draft, const std::string& reason, Condition condition, Sequence before = {});

} // namespace assay
