using System;

namespace Sandtable.Interop
{
    /// <summary>
    /// Ahead-of-time compilers, IL2CPP among them, make a native entry for each static method with
    /// an attribute of this name, whoever declares it.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature)
        {
            Signature = signature;
        }

        public Type Signature { get; }
    }
}
