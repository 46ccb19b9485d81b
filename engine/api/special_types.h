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

// The type of a variable that holds such a result: a pointer, where that is a reference.
inline Type heldAs(const Type& result)
{
    if (!result.isReference)
        return result;
    Type pointer = pointerTo(pointeeOf(result));
    if (result.isConst)
        pointer.name.insert(0, "const ");
    pointer.isConst = result.isConst;
    return pointer;
}

} // namespace assay
