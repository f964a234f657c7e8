"""The papers that come with exactrecall, written as a user would write their own."""
