#pragma once

#include <string>
#include <string_view>

namespace dio {

[[nodiscard]] bool is_data_uri(std::string_view uri);
/// Throws unless it is base64.
[[nodiscard]] std::string decode_data_uri(std::string_view uri);
[[nodiscard]] std::string encode_data_uri(std::string_view media_type, std::string_view bytes);
/// Replaces each %XX with its byte.
[[nodiscard]] std::string unescape_uri(std::string_view uri);

}  // namespace dio
