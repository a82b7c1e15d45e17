// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_particles();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool particles_registered = (register_particles(), true);

}  // namespace dio
