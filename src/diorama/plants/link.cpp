// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_plants();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool plants_registered = (register_plants(), true);

}  // namespace dio
