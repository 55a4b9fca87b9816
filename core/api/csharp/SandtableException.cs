using System;

namespace Sandtable
{
    public enum ErrorCode
    {
        /// <summary>An actor that is not there.</summary>
        Handle = -1,
        /// <summary>A null, or a number out of range.</summary>
        Argument = -2,
        File = -3,
        /// <summary>It is damaged, is too new, or cannot take over the run.</summary>
        Bundle = -4,
        /// <summary>Nothing has that name.</summary>
        NotFound = -5,
        /// <summary>The value is not of the declared type.</summary>
        Type = -6,
        /// <summary>The message lists every custom node that has no code.</summary>
        Unbound = -7,
        /// <summary>A callback has tried to change the run that called it.</summary>
        Busy = -8,
        /// <summary>It is damaged, or is of another bundle, level or kind of run.</summary>
        Save = -9,
        Limit = -10,
        /// <summary>It is for the other kind of run.</summary>
        Unsupported = -11,
        /// <summary>Such as no memory. The run can then only be loaded or disposed of.</summary>
        Internal = -12
    }

    /// <summary>The library refused a call, which changed nothing.</summary>
    public sealed class SandtableException : Exception
    {
        internal SandtableException(ErrorCode code, string message, string path) : base(message)
        {
            Code = code;
            Path = path;
        }

        public ErrorCode Code { get; }
        /// <summary>
        /// In a damaged bundle, the JSON Pointer of the value at fault. Otherwise "".
        /// </summary>
        public string Path { get; }
    }
}
