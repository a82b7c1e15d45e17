// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_actors();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool actors_registered = (register_actors(), true);

}  // namespace dio
