#include "diorama_engine.h"

int main(int argc, char** argv) {
    ours::Diorama engine;
    return bench::run(engine, "diorama", argc, argv);
}
