#include "diorama/formats/data_uri.h"

#include <modp_b64.h>

#include <charconv>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

bool is_data_uri(std::string_view uri) { return same_ignoring_case(uri.substr(0, 5), "data:"); }

std::string decode_data_uri(std::string_view uri) {
    constexpr std::string_view mark = ";base64,";
    const std::size_t start = uri.find(mark);
    if (start == std::string_view::npos) fail("the data URI is not base64");
    uri.remove_prefix(start + mark.size());
    std::string bytes = modp::b64_decode(uri.data(), uri.size());
    if (bytes.empty() && !uri.empty()) fail("the base64 of the data URI is damaged");
    return bytes;
}

std::string encode_data_uri(std::string_view media_type, std::string_view bytes) {
    return fmt::format("data:{};base64,{}", media_type, modp::b64_encode(bytes.data(), bytes.size()));
}

std::string unescape_uri(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                            std::from_chars(&uri[at] + 1, &uri[at] + 3, byte, 16).ptr == &uri[at] + 3;
        text += escape ? static_cast<char>(byte) : uri[at];
        if (escape) at += 2;
    }
    return text;
}

}  // namespace dio
