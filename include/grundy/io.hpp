// Bytes in and out. The library touches no stream but those that it is handed.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace grundy {

/// Fills some of the buffer and returns how much; 0 means the end.
using Input = std::function<std::size_t(std::span<char>)>;

/// Receives text, in pieces of any size.
using Output = std::function<void(std::string_view)>;

Input text_input(std::string text);

/// An empty Input when there is no such file. Throws Error when there is one that cannot be read.
Input file_input(const std::string& path);

}  // namespace grundy
