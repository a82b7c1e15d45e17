#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/formats/material_script_values.h"
#include "diorama/formats/text_reader.h"
#include "diorama/scene/scene.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/value_reader.h"
#include "diorama/scene/value_writer.h"

namespace dio {
namespace {

/// The assets that a script may define once, for many materials to name.
constexpr std::array script_asset_kinds{PropertyKind::image, PropertyKind::shader};
constexpr std::string_view texture_path_key = "texture_path";

class MaterialScriptReader {
public:
    MaterialScriptReader(const Scene& scene, const std::filesystem::path& file)
        : scene_(scene), source_(Source::open(file)) {}

    /// In the script's order, and all fit to be defined.
    std::vector<Material> read() {
        const std::vector<ScriptStatement> script = read_script(source_);
        at_place([&] { return fmt::format("{}:{}", source_.name, line_); },
                 [&] {
                     for (const ScriptStatement& statement : script) declare(statement);
                     values_.emplace(source_, assets_, nullptr);
                     values_->texture_paths = scene_.texture_paths();
                     for (const ScriptStatement& statement : script) {
                         if (same_ignoring_case(statement.key, texture_path_key)) read_texture_path(statement);
                     }
                     for (const ScriptStatement& statement : script) {
                         if (same_ignoring_case(statement.key, "material")) read_material(statement);
                     }
                 });
        return std::move(materials_);
    }

    /// The scene's and the script's own. For after read().
    [[nodiscard]] const std::vector<std::filesystem::path>& texture_paths() const { return values_->texture_paths; }
    /// The materials that it took from the library. For after read().
    [[nodiscard]] const std::set<std::string>& bases() const { return bases_; }

private:
    void read_texture_path(const ScriptStatement& statement) {
        line_ = statement.line;
        values_->add_texture_path(from_value<std::string>(value_of_words({PropertyKind::text}, statement)));
    }

    void declare(const ScriptStatement& statement) {
        line_ = statement.line;
        const std::string key = lower_case(statement.key);
        if (key == texture_path_key) return;
        const auto* kind =
            std::ranges::find(script_asset_kinds, key, [](PropertyKind each) { return to_string(each); });
        if (key != "material" && kind == script_asset_kinds.end())
            fail("expected material, image, shader or texture_path, not {}", in_quotes(statement.key));
        if (statement.words.empty() || statement.words[0].text.empty()) fail("the {} has no name", key);
        const std::string& name = statement.words[0].text;
        if (const auto [first, fresh] = lines_.emplace(std::pair(key, name), line_); !fresh)
            fail("the {} {} is already defined on line {}", key, in_quotes(name), first->second);
        if (key == "material") return;

        ScriptStatement contents = statement;
        contents.words.erase(contents.words.begin());
        contents.text = trimmed(std::string_view(statement.text).substr(name.size()));
        Value value = read_plain({*kind}, contents);
        if (value.get_if<std::monostate>() != nullptr) fail("the {} {} is empty", key, in_quotes(name));
        auto& table = assets_[static_cast<std::size_t>(kind - script_asset_kinds.begin())].value;
        std::get<Value::Record>(table.data).push_back({name, std::move(value)});
    }

    void read_material(const ScriptStatement& statement) {
        line_ = statement.line;
        const std::vector<ScriptWord>& words = statement.words;
        const bool derived = words.size() == 3 && same_ignoring_case(words[1].text, "like");
        if (!statement.has_block || (words.size() != 1 && !derived))
            fail("expected `material NAME {{` or `material NAME like OTHER {{`; put a name with blanks in quotes");
        Boxed<Material> material(derived ? find_base(words[2].text) : Material{});
        read_fields(properties_of<Material>(), material, statement.block);
        line_ = statement.line;
        material.value.name = words[0].text;
        check_material(material.value);
        places_[words[0].text] = materials_.size();
        materials_.push_back(std::move(material.value));
    }

    [[nodiscard]] Material find_base(const std::string& name) {
        if (const auto found = places_.find(name); found != places_.end()) return materials_[found->second];
        const std::optional<Material> known = scene_.find_material(name);
        if (!known) fail("no material above or in the library is named {}", in_quotes(name));
        bases_.insert(name);
        return *known;
    }

    void read_fields(const PropertyTable& table, Object& object, std::span<const ScriptStatement> block) {
        std::map<const Property*, std::size_t> seen;
        for (const ScriptStatement& statement : block) {
            line_ = statement.line;
            if (same_ignoring_case(statement.key, "material")) fail("a }} is missing before this material");
            const Property& property = table.at(statement.key);
            const auto [first, fresh] = seen.emplace(&property, line_);
            if (!fresh && property.shape().kind != PropertyKind::list)
                fail("{} is already set on line {}", property.name(), first->second);
            read_field(table, object, property, statement, fresh);
        }
    }

    /// The first statement of a list replaces what the list had, and each later one adds to it.
    void read_field(const PropertyTable& table, Object& object, const Property& property,
                    const ScriptStatement& statement, bool fresh) {
        const PropertyShape& shape = property.shape();
        const bool is_list = shape.kind == PropertyKind::list;
        const PropertyShape& item = is_list ? *shape.element : shape;
        const auto in_property = [&](const auto& work) {
            return at_place([&] { return table.name + '.' + property.name(); }, work);
        };
        Value value;
        if (says_none(statement) && (is_list || item.fields != nullptr)) {
            value = is_list ? Value{Value::List{}} : property.get(*table.defaults);
        } else {
            const Value old = is_list && fresh ? Value{Value::List{}} : property.get(object);
            if (item.fields != nullptr) {
                value = read_record(*item.fields, old, statement);
                if (is_list) value = {Value::List{std::move(value)}};
            } else {
                value = in_property([&] { return read_plain(item, statement); });
                Value::Record unknown;
                values_->read_member(table, object, {property.name(), is_list ? Value{Value::List{value}} : value},
                                     unknown);
                value = property.get(object);
            }
            if (auto* added = std::get_if<Value::List>(&value.data); is_list) {
                const auto& earlier = std::get<Value::List>(old.data);
                if (earlier.size() == longest_list) fail("{} has too many entries", property.name());
                added->insert(added->begin(), earlier.begin(), earlier.end());
            }
        }
        line_ = statement.line;
        in_property([&] {
            property.set(object, value);
            property.check(object);
        });
    }

    /// Changes the fields that the statement names. Words before the block are the record's first field.
    Value read_record(const PropertyTable& table, const Value& old, const ScriptStatement& statement) {
        const std::unique_ptr<Object> record = table.copy(*table.defaults);
        if (const auto* members = old.get_if<Value::Record>()) {
            for (const Member& member : *members) table.set(*record, member.name, member.value);
        }
        if (statement.words.empty() ? !statement.has_block : !table.has_shorthand)
            fail("expected {{ and the fields of a {} after {}", table.name, statement.key);
        if (!statement.words.empty()) {
            read_field(table, *record, *table.properties.front(),
                       {.key = statement.key, .words = statement.words, .text = statement.text, .line = statement.line},
                       true);
        }
        read_fields(table, *record, statement.block);
        return {table.differences(*record, *table.defaults)};
    }

    /// As a scene file would have it.
    Value read_plain(const PropertyShape& shape, const ScriptStatement& statement) {
        if (shape.kind != PropertyKind::shader || says_none(statement) || statement.text.starts_with('#'))
            return value_of_words(shape, statement);
        if (statement.has_block && statement.words.empty()) {
            Value::Record members;
            for (const ScriptStatement& field : statement.block) {
                line_ = field.line;
                if (!same_ignoring_case(field.key, "name") && !same_ignoring_case(field.key, "code"))
                    fail("a shader has a name and code, and no {}", in_quotes(field.key));
                members.push_back({field.key, value_of_words({PropertyKind::text}, field)});
            }
            return {std::move(members)};
        }
        return value_of_words(shape, statement);
    }

    static constexpr std::size_t longest_list = 256;

    const Scene& scene_;
    Source source_;
    Value::Record assets_{{std::string(table_of(script_asset_kinds[0])), {Value::Record{}}},
                          {std::string(table_of(script_asset_kinds[1])), {Value::Record{}}}};
    std::optional<ValueReader> values_;
    std::vector<Material> materials_;
    std::map<std::string, std::size_t> places_;
    std::map<std::pair<std::string, std::string>, std::size_t> lines_;
    std::set<std::string> bases_;
    std::size_t line_ = 1;
};

std::string write_material_script(const Scene& scene, const std::filesystem::path& file) {
    std::vector<ScriptStatement> script;
    const auto define = [&](std::string_view key, const std::string& name, const PropertyShape& shape,
                            const Value& value) {
        append_property(script, std::string(key), shape, value);
        script.back().words.insert(script.back().words.begin(), {name});
    };
    ValueWriter values(file, nullptr);
    for (const std::filesystem::path& path : scene.texture_paths())
        script.push_back({.key = std::string(texture_path_key), .words = {{values.relative_path(path), true}}});
    for (const std::string& name : scene.material_names()) {
        Value::Record members;
        Value::Record unknown;
        values.append(members, properties_of<Material>(), Boxed(*scene.find_material(name)),
                      Boxed(Material{.name = name}), unknown);
        define("material", name, shape_of<Material>(), {std::move(members)});
    }
    Value::Record tables;
    values.append_tables(tables);
    for (const PropertyKind kind : script_asset_kinds) {
        const Value table = take_member(tables, table_of(kind));
        if (const auto* entries = table.get_if<Value::Record>()) {
            for (const Member& entry : *entries) define(to_string(kind), entry.name, {kind}, entry.value);
        }
    }
    return write_script(script);
}

}  // namespace

Result<std::vector<std::string>> Scene::load_materials(const std::filesystem::path& file) {
    return attempt([&] {
        data_->check_changeable();
        std::set<std::string> bases;
        std::vector<Material> materials;
        if (extension_of(file) == ".glml") {
            materials = glscene::read_glml(Source::open(file));
        } else {
            MaterialScriptReader reader(*this, file);
            materials = reader.read();
            data_->texture_paths = reader.texture_paths();
            bases = reader.bases();
        }
        std::vector<std::string> names;
        for (Material& material : materials) {
            names.push_back(material.name);
            define_material(names.back(), std::move(material));
        }
        const std::filesystem::path found = or_throw(locate_file(file));
        if (std::ranges::count(data_->files, found) == 0) data_->files.push_back(found);
        data_->bases_by_file[found] = std::move(bases);
        return names;
    });
}

Result<> Scene::save_materials(const std::filesystem::path& file) const {
    return attempt([&] {
        or_throw(write_file(file, write_material_script(*this, file)));
        data_->note_save(file);
    });
}

}  // namespace dio
