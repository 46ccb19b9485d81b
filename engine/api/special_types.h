// Types that no plain value can be given to, as the reader spells them.
#pragma once

#include "model/api/type.h"

namespace assay {

// `char[64]`, also when a typedef hides the brackets. Its base is Unknown.
inline bool isArrayMember(const Type& field)
{
    return !field.isPointer() && field.name.ends_with(']');
}

// `unsigned int : 3`. Its base is Unknown.
inline bool isBitField(const Type& field)
{
    return field.name.find(" : ") != std::string::npos;
}

inline bool isVaList(const Type& type)
{
    return type.resolved.find("__va_list") != std::string::npos;
}

} // namespace assay
