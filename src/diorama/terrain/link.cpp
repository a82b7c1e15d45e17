// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_terrain();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool terrain_registered = (register_terrain(), true);

}  // namespace dio
