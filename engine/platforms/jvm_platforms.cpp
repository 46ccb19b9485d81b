#include "engine/platforms/jvm_platforms.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/run/device.h"
#include "model/message/texts/jvm_gates.def"

namespace assay {

std::string platformOf(const Target& target, const Device& device)
{
    return isJvm(target) ? jvmPlatformOn(device.platform()) : device.platform();
}

std::string jvmPlatformOn(std::string_view platform)
{
    return "jvm-openjdk-" + std::string(Platform{.id = std::string(platform)}.processor());
}

Message whyNoJavaOn(const PlatformChoice& choice)
{
    const Platform* platform = platformNamed(choice.id);
    return platform && platform->family != PlatformFamily::Jvm ? text::platformNotForJava(choice.id)
                                                               : text::platformOtherJvm();
}

} // namespace assay
