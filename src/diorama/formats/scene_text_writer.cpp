#include <algorithm>

#include "diorama/formats/json_text.h"
#include "diorama/formats/scene_text.h"

namespace dio {

void SceneTextWriter::close_down_to(std::size_t depth) {
    if (open_ <= depth) return;
    text_ += '}';
    for (--open_; open_ > depth; --open_) text_ += "]}";
}

void SceneTextWriter::add_node(std::size_t depth, const Value::Record& members) {
    if (open_ > 0) {
        const bool first_child = depth == open_;
        close_down_to(depth);
        text_ += first_child ? ", \"children\": [" : ",";
    }
    // Indenting without end would make a deep tree's file quadratic.
    text_ += '\n';
    text_.append(2 + 2 * std::min<std::size_t>(depth, 20), ' ');
    text_ += '{';
    append_json_members(text_, members);
    open_ = depth + 1;
}

std::string SceneTextWriter::finish(const Value::Record& members) {
    close_down_to(0);
    std::string head = "{";
    for (const Member& member : members) {
        append_json(head, {member.name});
        head += ": ";
        // Each entry of a table gets a line of its own, for version control.
        if (const auto* table = member.value.get_if<Value::Record>(); table != nullptr && !table->empty()) {
            for (const Member& entry : *table) {
                head += &entry == table->data() ? "{\n  " : ",\n  ";
                append_json(head, {entry.name});
                head += ": ";
                append_json(head, entry.value);
            }
            head += "\n }";
        } else {
            append_json(head, member.value);
        }
        head += ",\n ";
    }
    return head + "\"nodes\": [" + text_ + "\n ]}\n";
}

}  // namespace dio
