#pragma once

namespace vklife {

// A standard stream that was closed would give its number to the next file opened, and so write into that
// file. This fills each such place with one that cannot be used.
void occupyClosedStreams();

bool standardErrorIsTerminal();

// Guesses that nobody reads standard error if the program has no terminal, and the stream is no pipe and no
// file but the desktop's own log. That is how file managers start programs.
bool standardErrorIsUnread();

}  // namespace vklife
