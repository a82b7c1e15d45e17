#pragma once

#include "diorama/core/value.h"
#include "diorama/formats/source.h"

/// The syntax of scene files: JSON whose tree of nodes, of any depth, is held as a flat list.
namespace dio {

/// Of lists and objects within one node.
inline constexpr std::size_t deepest_value_nesting = 64;

struct SceneTextNode {
    std::uint32_t parent = no_index;  ///< The nodes are in tree order.
    std::uint32_t line = 0;
    Value::Record members;  ///< All but "children".
};

struct SceneText {
    Value::Record members;                                    ///< Of the top level, all but "nodes".
    std::map<std::string, std::uint32_t, std::less<>> lines;  ///< Of those members, by their names in lower case.
    std::vector<SceneTextNode> nodes;
};

/// Throws "name:line: cause".
[[nodiscard]] SceneText read_scene_text(const Source& source);

/// Writes a scene file piece by piece. Values hold only what JSON has: no paths, assets or handles.
class SceneTextWriter {
public:
    /// Nodes come in tree order. Those at the top have depth 0.
    void add_node(std::size_t depth, const Value::Record& members);
    /// The whole file, with these members before its nodes.
    [[nodiscard]] std::string finish(const Value::Record& members);

private:
    void close_down_to(std::size_t depth);

    std::string text_;
    std::size_t open_ = 0;  ///< Nodes whose closing brace is still to come.
};

/// Ignores letter case. Null if there is none.
[[nodiscard]] const Value* find_member(const Value::Record& record, std::string_view name);

}  // namespace dio
