// diorama-import reads one model with Assimp for the engine, which starts it. See formats/importer_protocol.h.
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "answer.h"
#include "assimp_file.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "engine.h"
#include "formats.h"
#include "zip.h"

namespace dio::importer {
namespace {

bool is_among(std::string_view extension, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension) > 0;
}

/// Assimp's parsers of text stumble on a byte-order mark, and some on lone carriage returns or trailing blanks.
void clean_text(std::string& bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (bytes.find('\0') != std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '\r' && bytes[at + 1] == '\n') continue;
        const char letter = bytes[at] == '\r' ? '\n' : bytes[at];
        while (letter == '\n' && kept > 0 && (bytes[kept - 1] == ' ' || bytes[kept - 1] == '\t')) --kept;
        bytes[kept++] = letter;
    }
    bytes.resize(kept);
}

/// Assimp would hang on these, or quietly read a part.
void check_whole(std::string_view extension, std::string_view bytes) {
    if (bytes.starts_with("FORM") && bytes.size() >= 8) {
        const std::uint64_t size = __builtin_bswap32(read_value<std::uint32_t>(bytes, 4)) + std::uint64_t{8};
        if (size > bytes.size() + 8)
            fail("byte {}: the file is cut short; its header counts {} bytes", bytes.size(), size);
    }
    if (extension != ".x" || bytes.size() < 16 || bytes.substr(8, 3) != "txt") return;
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '{' || bytes[at] == '}') depth += bytes[at] == '{' ? 1 : -1;
        if (bytes[at] == '"')
            at = std::min(bytes.find_first_of("\"\n", at + 1), bytes.size());
        else if (bytes[at] == '#' || bytes.substr(at, 2) == "//")
            at = std::min(bytes.find('\n', at), bytes.size());
    }
    if (depth > 0) fail("line {}: the file ends inside a block; it is cut short", std::ranges::count(bytes, '\n') + 1);
}

/// The unit of a 3MF or AMF document.
double printing_unit(std::string_view text) {
    const std::size_t at = std::min(text.find(" unit="), text.size());
    const std::array<std::pair<std::string_view, double>, 6> units{
        {{"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"feet", 0.3048}, {"meter", 1}}};
    for (const auto& [name, meters] : units) {
        if (text.substr(std::min(at + 7, text.size())).starts_with(name)) return meters;
    }
    return 0.001;
}

std::string unzipped(const std::string& bytes, std::string_view extension) {
    const Zip zip(bytes);
    const auto file =
        zip.read(zip.find([&](const std::string& name) { return lower_case(name).ends_with(extension); }));
    if (!file) fail("the archive holds no {} file", extension);
    return *file;
}

Answer read_model(const std::string& name, std::string bytes) {
    const std::string extension = lower_case(std::filesystem::path(name).extension().string());
    const bool is_xml = extension == ".xml";
    if (extension == ".zae") return read_zae(bytes);
    if (extension == ".dae" || (is_xml && bytes.substr(0, 4096).find("<COLLADA") != std::string::npos))
        return read_collada(std::move(bytes));
    if (extension == ".ifczip") return read_model("model.ifc", unzipped(bytes, ".ifc"));
    if (extension == ".amf" && bytes.starts_with("PK")) bytes = unzipped(bytes, ".amf");
    if (extension != ".cob") clean_text(bytes);  // Its header is padded with blanks.
    if (extension == ".x") bytes.erase(0, bytes.find_first_not_of(" \t\n"));
    check_whole(extension, bytes);
    if (extension == ".fbx") return read_fbx(name, std::move(bytes));
    if (extension == ".mesh" || lower_case(name).ends_with(".mesh.xml")) return read_ogre(name, std::move(bytes));
    if (is_xml && bytes.find("<submeshes") != std::string::npos)
        return read_ogre(name.substr(0, name.size() - extension.size()) + ".mesh.xml", std::move(bytes));

    double meters = extension == ".amf" ? printing_unit(bytes) : 1;
    if (extension == ".3mf") meters = printing_unit(unzipped(bytes, ".model"));
    Answer answer = convert(read_scene(name, std::move(bytes)));
    if (is_among(extension, {".3mf", ".amf", ".blend", ".cob"})) set_space(answer, glm::mat3_cast(from_z_up), meters);
    for (Node& node : answer.nodes) {
        // Assimp has their cameras look backward.
        if (node.camera != no_index && is_among(extension, {".ase", ".lws"})) node.transform.rotation = no_rotation;
    }
    for (Part& part : answer.parts) {
        // Assimp makes flat faces smooth too.
        if (extension == ".blend") part.mesh.normals.clear();
    }
    // These promise no winding.
    if (is_among(extension, {".dxf", ".off", ".blend", ".ifc", ".3d", ".uc", ".ac", ".acc", ".ac3d"})) {
        for (Surface& surface : answer.surfaces) surface.double_sided = true;
    }
    return answer;
}

void serve(std::string_view version, const std::string& name) {
    try {
        if (version != protocol_version) fail("diorama-import belongs to another version of Diorama");
        Answer answer = read_model(name, receive_model());
        compact(answer);
        if (answer.parts.empty() && answer.nodes.size() <= 2 && answer.clips.empty()) fail("it holds no model");
        std::string bytes;
        encode(answer, bytes);
        tell(MessageKind::model, bytes);
    } catch (const std::bad_alloc&) {
        tell(MessageKind::refusal,
             "it needs far more memory than a file of its size should; it is damaged, or cut short");
    } catch (const Error& error) {
        tell(MessageKind::refusal, error.message);
    } catch (const std::exception& error) {
        tell(MessageKind::refusal, std::string("it is damaged: ") + error.what());
    }
}

}  // namespace
}  // namespace dio::importer

int main(int count, char** arguments) {
    if (count != 3) {
        static_cast<void>(
            std::fputs("Diorama starts this program by itself, to read a model. Try: diorama info FILE\n", stderr));
        return 2;
    }
    dio::importer::confine();
    dio::importer::serve(arguments[1], arguments[2]);
    _exit(0);  // Freeing a large scene takes long.
}
