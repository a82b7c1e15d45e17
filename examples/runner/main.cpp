#include <diorama/app/app.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#define DIORAMA_EXAMPLE(name) int example_##name();
#include "example_list.inc"
#undef DIORAMA_EXAMPLE

int main(int argc, char** argv) try {
    const std::map<std::string, int (*)()> examples{
#define DIORAMA_EXAMPLE(name) {#name, example_##name},
#include "example_list.inc"
    };

    std::string name;
    bool list = false;
    dio::Capture capture;
    CLI::App program("Runs one of Diorama's examples.", "diorama-examples");
    program.add_option("NAME", name, "The example")->check(CLI::IsMember(examples));
    program.add_flag("--list", list, "Print their names");
    CLI::Option* output = program.add_option("-o", capture.file, "Save one picture as this PNG, with no display");
    program.add_option("--time", capture.seconds, "The scene's time in that picture")
        ->needs(output)
        ->check(CLI::Range(0.0, 1e6));
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }

    if (list) {
        for (const auto& example : examples) std::cout << example.first << '\n';
        return 0;
    }
    if (name.empty()) {
        std::cerr << program.help();
        return 2;
    }
    if (!capture.file.empty()) dio::App::capture(capture);
    return examples.at(name)();
} catch (const std::exception& error) {
    std::cerr << "diorama-examples: " << error.what() << '\n';
    return 1;
}
